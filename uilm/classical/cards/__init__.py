"""Cards: from straight edges to rectangles, and the choice among them."""
