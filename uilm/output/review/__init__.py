"""The review page: one offline HTML file in which a person accepts, rejects and renames components."""

from .page import review_page

__all__ = ["review_page"]
