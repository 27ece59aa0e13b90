from .renderer import Renderer as Renderer
