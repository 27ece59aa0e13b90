"""Walks a scene and turns each layer into marks: shadows, fills, inner shadows, then strokes."""

import itertools
from collections.abc import Collection, Sequence

from ...boxes import Box, grown, overlaps, union
from ..document import Colour, Layer, LayerType, Outline, Paint, Region, clipping_masks, compose, joined, mapped_box
from . import effects
from .borders import bordered, outer_width
from .images import PictureError
from .marks import NEAREST_BLENDS, Clip, Mark, Sheet, clipped, faded, flattened, mask_clip, outline_clip
from .markup import coloured, element, tinted, transform
from .paints import Surface, filled, picture
from .scene import NO_OUTLINE, Scene, forgiving

_PLACEHOLDER = Paint((0.85, 0.85, 0.85, 1))
_NOTHING: Box = (0, 0, 0, 0)


class Painter:
    """Paints one picture of a scene: the whole of it, or `only` some layers."""

    def __init__(self, sheet: Sheet, scene: Scene, only: Collection[Layer] | None = None) -> None:
        self._sheet, self._scene, self._warn = sheet, scene, scene.resources.warn
        self._chosen = {scene.root} if only is None else set(only)
        self._above = {ancestor for layer in self._chosen for ancestor in layer.ancestors()}

    def board(self, *, background: bool) -> list[Mark]:
        root = self._scene.root
        whole, surface = root in self._chosen, Surface(self._sheet, root.matrix, root.size, None)
        ground, edges, clip = [], [], None
        with forgiving(root, self._warn):
            if background and root.outline:
                self._sheet.has_ground = True
                ground = self._fills(root, root.outline, surface)
                edges = self._edges(root, root.outline, surface) if whole else []
            if root.outline and root.clips and any(root.outline.radii or ()):
                clip = outline_clip(root.outline, root.matrix)
        layers = self._inside(root, self._sheet.window, None, whole)
        return ground + (clipped(layers, clip) if clip else layers) + edges

    def _inside(self, layer: Layer, window: Box, outer_tint: Colour | None, whole: bool) -> list[Mark]:
        """A translucent tint fades the layers together, so that it does not build up where they overlap."""
        own = None
        with forgiving(layer, self._warn):
            own = layer.style.tint
        marks = self._siblings(self._scene.children(layer), window, outer_tint or (own and (*own[:3], 1)), whole)
        if not (marks and own and own[3] < 1):
            return marks
        together = flattened(self._sheet, marks)
        return [together._replace(markup=faded(together.markup, own[3]))]

    def _siblings(self, layers: list[Layer], window: Box, tint: Colour | None, whole: bool) -> list[Mark]:
        marks: list[Mark] = []
        clips: dict[int, Clip] = {}
        reach = self._scene.reach
        for layer, mask in zip(layers, clipping_masks(layers), strict=True):
            wanted = whole or layer in self._chosen
            if not (layer in reach and overlaps(reach[layer], window) and (wanted or layer in self._above)):
                continue
            if not layer.visible or layer.is_stencil:
                continue
            with forgiving(layer, self._warn):
                own = self._layer(layer, window, tint, wanted)
                if own and mask is not None and layers[mask] in reach:
                    if mask not in clips:
                        clips[mask] = self._clip(layers[mask], window)
                    own = clipped(own, clips[mask])
                marks += own
        return marks

    def _clip(self, layer: Layer, window: Box) -> Clip:
        if layer.mask and layer.mask.kind != "outline":
            marks = self._layer(layer, window, None, True)
            return mask_clip(flattened(self._sheet, marks) if marks else Mark("", _NOTHING), layer.mask.kind)
        clips = self._silhouette(layer)
        clip = clips[0] if len(clips) == 1 else Clip("".join(c.content for c in clips), self._scene.reach[layer])
        if layer.mask and layer.mask.opacity < 1:
            return mask_clip(Mark(faded(clip.as_fill, layer.mask.opacity), clip.box))
        return clip

    def _silhouette(self, layer: Layer) -> list[Clip]:
        outline = self._scene.outline(layer)
        if outline and (layer.style.fills or not layer.is_container or layer.clips):
            strokes = [
                ready
                for stroke in layer.style.strokes
                if stroke.position != "inside"
                for ready in stroke.outlines or ()
            ]
            return [outline_clip(one, layer.matrix) for one in (outline, *strokes)]
        return [clip for child in self._scene.children(layer) if child.visible for clip in self._silhouette(child)]

    def _layer(self, layer: Layer, window: Box, tint: Colour | None, whole: bool) -> list[Mark]:
        """Paint a layer, or, unless it is wanted `whole`, only the chosen ones inside it."""
        style, sheet, surface = layer.style, self._sheet, Surface(self._sheet, layer.matrix, layer.size, tint)
        if style.opacity <= 0:
            return []
        marks = self._content(layer, surface, window, whole)
        behind = []
        for blur in style.blurs:
            if blur.kind == "background":
                behind += [effects.frost(surface, layer.outline, blur)] if layer.outline and whole else []
            elif marks:
                if blur.kind == "motion" and blur.angle % 90:
                    self._warn(layer, "has a slanted motion blur, which is drawn along the two axes")
                marks = [effects.blurred(sheet, flattened(sheet, marks), blur, surface.scale)]
        if marks and style.isolates and any(mark.blend for mark in marks):
            whole_mark = flattened(sheet, marks)
            marks = [whole_mark._replace(markup=f'<g style="isolation:isolate">{whole_mark.markup}</g>')]
        if marks and (style.opacity < 1 or style.blend):
            lone = marks[0] if len(marks) == 1 and not marks[0].frost else flattened(sheet, marks)
            marks = [lone._replace(markup=faded(lone.markup, style.opacity), blend=style.blend or lone.blend)]
        if style.blend in NEAREST_BLENDS:
            self._warn(layer, "has a blend mode that SVG lacks; the nearest one is used")
        for problem in layer.problems:
            self._warn(layer, problem)
        return behind + marks

    def _content(self, layer: Layer, surface: Surface, window: Box, whole: bool) -> list[Mark]:
        if layer.is_container or layer.type is LayerType.INSTANCE:
            return self._container(
                layer, surface, grown(window, effects.effect_reach(layer.style) * surface.scale), whole
            )
        if layer.type is LayerType.TEXT:
            return self._text(layer, surface)
        if layer.box_only:
            self._scene.resources.warn_once(layer, NO_OUTLINE)
            return []
        paint = self._bitmap if layer.type is LayerType.IMAGE else self._shape
        return paint(layer, layer.outline or Outline([]), surface)

    def _container(self, layer: Layer, surface: Surface, window: Box, whole: bool) -> list[Mark]:
        style, outline = layer.style, layer.outline
        marks = self._inside(layer, window, surface.tint, whole)
        if outline and layer.clips:
            marks = clipped(marks, outline_clip(outline, layer.matrix))
        if not whole:
            return marks
        if outline:
            marks = self._fills(layer, outline, surface) + marks + self._edges(layer, outline, surface)
            if style.fills:
                return self._shape_shadows(layer, outline, surface) + marks
        return self._shadowed(layer, marks, surface)

    def _shape(self, layer: Layer, outline: Outline, surface: Surface) -> list[Mark]:
        if not (outline.commands or any(stroke.outlines for stroke in layer.style.strokes)):
            return []
        fills, edges = self._fills(layer, outline, surface), self._edges(layer, outline, surface)
        if not fills and layer.style.strokes:
            return self._shadowed(layer, edges, surface)
        return self._shape_shadows(layer, outline, surface) + fills + edges

    def _text(self, layer: Layer, surface: Surface) -> list[Mark]:
        style = layer.style
        needs_outline = style.strokes or style.inner_shadows or (style.fills and layer.regions is None)
        outline = (needs_outline and self._scene.outline(layer)) or Outline([])
        if layer.regions is not None:
            own = (Paint(layer.text.runs[0].style.colour),) if layer.text else ()
            marks = self._regions(layer, layer.regions, style.fills or own, surface)
        elif style.fills:
            marks = self._fills(layer, outline, surface)
        else:
            lettering, parts = self._scene.lettering[layer], []
            for span in lettering.spans:
                matrix = compose(surface.matrix, span.matrix)
                fill = coloured("fill", tinted(span.style.colour, surface.tint))
                parts += [f'<path d="{span.data}"{transform(matrix)}{fill}/>'] if span.data else []
                parts += [element(rule, matrix, fill) for rule in span.rules]
            marks = [Mark("".join(parts), mapped_box(surface.matrix, lettering.box))]
        return self._shadowed(layer, marks + self._edges(layer, outline, surface), surface)

    def _bitmap(self, layer: Layer, outline: Outline, surface: Surface) -> list[Mark]:
        assert layer.picture, "an image layer has a picture"
        try:
            image = Mark(*picture(surface, layer.picture))
        except PictureError as error:
            return self._placeholder(layer, outline, surface, error)
        marks = clipped([image], outline_clip(outline, surface.matrix))
        if marks and (fills := self._fills(layer, outline, surface)):  # they cover the picture, not its clear parts
            marks += clipped(fills, mask_clip(image))
        return self._shadowed(layer, marks + self._edges(layer, outline, surface), surface)

    def _fills(self, layer: Layer, outline: Outline, surface: Surface) -> list[Mark]:
        if layer.regions is not None:
            return self._regions(layer, layer.regions, layer.style.fills, surface)
        return [mark for fill in layer.style.fills for mark in self._fill(layer, outline, fill, surface)]

    def _fill(self, layer: Layer, outline: Outline, fill: Paint, surface: Surface) -> list[Mark]:
        if fill.undrawable:
            self._warn(layer, f"has a {fill.undrawable} fill, which is left out")
            return []
        try:
            return filled(surface, outline, fill)
        except PictureError as error:
            return self._placeholder(layer, outline, surface, error)

    def _regions(self, layer: Layer, regions: Sequence[Region], own: Sequence[Paint], surface: Surface) -> list[Mark]:
        marks = []
        for fills, group in itertools.groupby((r for r in regions if r.outline.commands), lambda r: r.fills):
            alike = list(group)
            for fill in own if fills is None else fills:
                if fill.is_colour:
                    colour = coloured("fill", tinted(fill.colour, surface.tint))
                    placed = [(region.outline, compose(surface.matrix, region.matrix)) for region in alike]
                    box = union(mapped_box(matrix, outline.box) for outline, matrix in placed)
                    marks.append(Mark("".join(element(*one, colour) for one in placed), box, fill.blend))
                    continue
                outlines = [region.outline.mapped(region.matrix) for region in alike]
                for outline in [joined(outlines)] if layer.type is LayerType.TEXT else outlines:
                    marks += self._fill(layer, outline, fill, surface)
        return marks

    def _placeholder(self, layer: Layer, outline: Outline, surface: Surface, error: PictureError) -> list[Mark]:
        self._warn(layer, f"is drawn grey: {error}")
        return filled(surface, outline, _PLACEHOLDER)

    def _edges(self, layer: Layer, outline: Outline, surface: Surface) -> list[Mark]:
        marks = []
        for shadow in effects.scaled(layer.style.inner_shadows, surface.scale):
            marks += effects.inner_shadow(surface, outline, shadow)
        for stroke in layer.style.strokes:
            marks += bordered(surface, outline, stroke, lambda area, paint: self._fill(layer, area, paint, surface))
        return marks

    def _shape_shadows(self, layer: Layer, outline: Outline, surface: Surface) -> list[Mark]:
        style, marks = layer.style, []
        for shadow in effects.scaled(style.shadows, surface.scale):
            is_opaque = any(fill.is_colour and fill.colour[3] == 1 for fill in style.fills)
            whole = shadow.shows_through or is_opaque or not style.fills
            marks += effects.shape_shadow(surface, outline, shadow, border=outer_width(style, outline), whole=whole)
        return marks

    def _shadowed(self, layer: Layer, marks: list[Mark], surface: Surface) -> list[Mark]:
        if not (layer.style.shadows and marks):
            return marks
        frosts = [mark for mark in marks if mark.frost]  # inside the filter they cannot see what lies behind the layer
        shadows = effects.scaled(layer.style.shadows, surface.scale)
        return [*frosts, effects.with_shadows(self._sheet, flattened(self._sheet, marks), shadows)]
