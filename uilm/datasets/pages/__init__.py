"""Web pages as labelled data: captured offline in Chromium, and labelled from their own markup."""
