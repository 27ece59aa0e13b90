from .screens import detect as detect
