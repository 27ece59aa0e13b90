from .files import generate_drafts as generate_drafts
