"""Walks a scene and turns each layer into marks, in Sketch's order: shadows, fills, inner shadows, borders."""

from ...boxes import Box, grown, overlaps
from ..affine import compose, mapped_box
from ..masks import clipping_masks, is_mask
from ..sketch.records import Record, blend_mode_of, blurs_of, enabled, is_visible, opacity_of
from . import effects
from .borders import bordered, borders_of, outer_width
from .images import PictureError
from .marks import APPROXIMATE_BLEND_MODES, Clip, Mark, Sheet, alpha_clip, clipped, faded, flattened, outline_clip
from .markup import Colour, colour_of, coloured, magnification, tinted, transform
from .outlines import Outline
from .paints import COLOUR, COVER, GRADIENT, PICTURE, STRETCH, Surface, filled, picture
from .scene import Node, Warn, forgiving
from .shapes import rect_of
from .typesetting import Lettering

_PLACEHOLDER = {"color": {"red": 0.85, "green": 0.85, "blue": 0.85}}


class Painter:
    """Paints one picture. `chosen` and `above` hold the `id` of the records to draw, and of their ancestors."""

    def __init__(self, sheet: Sheet, warn: Warn, chosen: set[int], above: set[int]) -> None:
        self._sheet, self._warn, self._chosen, self._above = sheet, warn, chosen, above

    def board(self, root: Node, *, whole: bool, background: bool) -> list[Mark]:
        ground, edges = [], []
        if background and root.outline:
            surface = Surface(self._sheet, root.matrix, root.size, None)
            with forgiving(root.record, self._warn):
                ground = self._ground(root, root.outline, surface)
                edges = self._edges(root.record, root.outline, surface) if root.is_frame and whole else []
        layers = self._siblings(root.children or [], self._sheet.window, None, whole)
        if root.outline and root.clips and any(root.outline.radii or ()):
            layers = clipped(layers, outline_clip(root.outline, root.matrix))
        return ground + layers + edges

    def _siblings(self, nodes: list[Node], window: Box, tint: Colour | None, whole: bool) -> list[Mark]:
        marks: list[Mark] = []
        clips: dict[int, Clip] = {}
        for node, mask in zip(nodes, clipping_masks([node.record for node in nodes]), strict=True):
            record = node.record
            wanted = whole or id(record) in self._chosen
            if not (node.reach and overlaps(node.reach, window) and (wanted or id(record) in self._above)):
                continue
            if not is_visible(record) or is_alpha_mask(record):
                continue
            with forgiving(record, self._warn):
                own = self._layer(node, window, tint, wanted)
                if own and mask is not None and nodes[mask].reach:
                    if mask not in clips:
                        clips[mask] = self._clip(nodes[mask], window)
                    own = clipped(own, clips[mask])
                marks += own
        return marks

    def _clip(self, mask: Node, window: Box) -> Clip:
        if is_alpha_mask(mask.record):
            marks = self._layer(mask, window, None, True)
            return alpha_clip(flattened(self._sheet, marks) if marks else Mark("", (0, 0, 0, 0)))
        clips = _silhouette(mask)
        if len(clips) == 1:
            return clips[0]
        return Clip("".join(clip.content for clip in clips), mask.reach or (0, 0, 0, 0))

    def _layer(self, node: Node, window: Box, tint: Colour | None, whole: bool) -> list[Mark]:
        """Paint a layer, or, unless it is wanted `whole`, only the chosen ones inside it."""
        record, sheet, scale = node.record, self._sheet, magnification(node.matrix)
        opacity, blend, blurs = opacity_of(record), blend_mode_of(record), blurs_of(record)
        if opacity <= 0:
            return []
        surface = Surface(sheet, node.matrix, node.size, tint)
        if node.children is not None:
            marks = self._container(node, surface, grown(window, effects.effect_reach(record) * scale), whole)
        elif node.lettering:
            marks = self._text(record, node.lettering, surface)
        else:
            paint = self._bitmap if record["_class"] == "bitmap" else self._shape
            marks = paint(record, node.outline, surface) if node.outline and node.outline.commands else []
        behind = []
        for blur in blurs:
            if blur.get("type") == effects.BACKGROUND_BLUR:
                behind += [effects.frost(surface, node.outline, blur)] if node.outline and whole else []
            elif marks:
                if blur.get("type", 0) not in (effects.GAUSSIAN_BLUR, effects.MOTION_BLUR):
                    self._warn(record, "has a kind of blur that SVG lacks; a Gaussian blur is drawn")
                marks = [effects.blurred(sheet, flattened(sheet, marks), blur, scale)]
        if marks and (opacity < 1 or blend):
            lone = marks[0] if len(marks) == 1 and not marks[0].frost else flattened(sheet, marks)
            marks = [lone._replace(markup=faded(lone.markup, opacity), blend=blend or lone.blend)]
        if blend in APPROXIMATE_BLEND_MODES:
            self._warn(record, "has a blend mode that SVG lacks; the nearest one is used")
        return behind + marks

    def _container(self, node: Node, surface: Surface, window: Box, whole: bool) -> list[Mark]:
        record, outline = node.record, node.outline
        tint = tinted(node.tint, surface.tint) if node.tint else surface.tint
        marks = self._siblings(node.children or [], window, tint, whole)
        if outline and node.clips:
            marks = clipped(marks, outline_clip(outline, node.matrix))
        if not whole:
            return marks
        if outline:
            marks = self._ground(node, outline, surface) + marks
        if outline and node.is_frame:
            marks += self._edges(record, outline, surface)
            if enabled(record, "fills"):
                return self._shape_shadows(record, outline, surface) + marks
        return self._shadowed(record, marks, surface)

    def _ground(self, node: Node, outline: Outline, surface: Surface) -> list[Mark]:
        if node.background:
            markup = outline.element(node.matrix, coloured("fill", tinted(node.background, surface.tint)))
            return [Mark(markup, mapped_box(node.matrix, outline.box))]
        return self._fills(node.record, outline, surface)

    def _shape(self, record: Record, outline: Outline, surface: Surface) -> list[Mark]:
        fills, edges = self._fills(record, outline, surface), self._edges(record, outline, surface)
        if not fills and borders_of(record):
            return self._shadowed(record, edges, surface)
        return self._shape_shadows(record, outline, surface) + fills + edges

    def _text(self, record: Record, lettering: Lettering, surface: Surface) -> list[Mark]:
        if enabled(record, "fills"):  # they take the place of the text's own colours
            marks = self._fills(record, lettering.outline, surface)
        else:
            parts = []
            for span in lettering.spans:
                matrix, fill = (
                    compose(surface.matrix, span.matrix),
                    coloured("fill", tinted(span.style.colour, surface.tint)),
                )
                parts += [f'<path d="{span.data}"{transform(matrix)}{fill}/>'] if span.data else []
                parts += [rule.element(matrix, fill) for rule in span.rules]
            marks = [Mark("".join(parts), mapped_box(surface.matrix, lettering.box))]
        if borders_of(record) or effects.shadows_of(record, 1, inner=True):
            marks += self._edges(record, lettering.outline, surface)
        return self._shadowed(record, marks, surface)

    def _bitmap(self, record: Record, outline: Outline, surface: Surface) -> list[Mark]:
        x, y, width, height = rect_of(record.get("clippingMask") or "{{0, 0}, {1, 1}}")
        mode = COVER if record.get("fillReplacesImage") else STRETCH
        try:
            markup, box = picture(surface, record.get("image") or {}, mode, (x, y, x + width, y + height))
        except PictureError as error:
            return self._placeholder(record, outline, surface, error)
        image = Mark(effects.adjusted(self._sheet, markup, box, record), box)
        marks = clipped([image], outline_clip(outline, surface.matrix))
        if marks and (fills := self._fills(record, outline, surface)):  # they cover the picture, not its clear parts
            marks += clipped(fills, alpha_clip(image))
        marks += self._edges(record, outline, surface)
        return self._shadowed(record, marks, surface)

    def _fills(self, record: Record, outline: Outline, surface: Surface) -> list[Mark]:
        marks = []
        for fill in enabled(record, "fills"):
            if fill.get("fillType", COLOUR) not in (COLOUR, GRADIENT, PICTURE):
                self._warn(record, "has a noise fill, which is left out")
                continue
            try:
                marks += filled(surface, outline, fill)
            except PictureError as error:
                marks += self._placeholder(record, outline, surface, error)
        return marks

    def _placeholder(self, record: Record, outline: Outline, surface: Surface, error: PictureError) -> list[Mark]:
        self._warn(record, f"is drawn grey: {error}")
        return filled(surface, outline, _PLACEHOLDER)

    def _edges(self, record: Record, outline: Outline, surface: Surface) -> list[Mark]:
        marks = []
        for shadow in effects.shadows_of(record, magnification(surface.matrix), inner=True):
            marks += effects.inner_shadow(surface, outline, shadow)
        for border in borders_of(record):
            marks += bordered(surface, outline, record, border)
        return marks

    def _shape_shadows(self, record: Record, outline: Outline, surface: Surface) -> list[Mark]:
        marks = []
        for shadow in effects.shadows_of(record, magnification(surface.matrix), inner=False):
            opaque = any(
                not fill.get("fillType") and colour_of(fill.get("color"))[3] == 1 for fill in enabled(record, "fills")
            )
            marks += effects.shape_shadow(surface, outline, shadow, border=outer_width(record, outline), opaque=opaque)
        return marks

    def _shadowed(self, record: Record, marks: list[Mark], surface: Surface) -> list[Mark]:
        shadows = effects.shadows_of(record, magnification(surface.matrix), inner=False)
        if not (shadows and marks):
            return marks
        frosts = [mark for mark in marks if mark.frost]  # inside the filter they cannot see what lies behind the layer
        return [*frosts, effects.with_shadows(self._sheet, flattened(self._sheet, marks), shadows)]


def is_alpha_mask(record: Record) -> bool:
    return is_mask(record) and record.get("clippingMaskMode") == 1


def _silhouette(node: Node) -> list[Clip]:
    if outline := node.lettering.outline if node.lettering else node.outline:
        return [outline_clip(outline, node.matrix)]
    return [clip for child in node.children or () if is_visible(child.record) for clip in _silhouette(child)]
