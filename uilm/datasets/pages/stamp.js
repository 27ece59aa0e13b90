// Numbers every element, so that a style rule can hide it, and measures what a DOM snapshot does not tell.
async () => {
  const SHAPES = "path, rect, circle, ellipse, line, polyline, polygon, use, text, image";
  const UNPAINTED = "defs, clipPath, mask, pattern, symbol, marker";
  const painted = (shape) => {
    const style = getComputedStyle(shape);
    const inked = style.fill !== "none" || style.stroke !== "none" || shape.matches("use, image");
    return inked && style.visibility === "visible" && +style.opacity > 0 && !shape.closest(UNPAINTED);
  };
  const shapesOf = (svg, dx, dy) =>
    [...svg.querySelectorAll(SHAPES)].filter(painted).map((shape) => {
      const box = shape.getBoundingClientRect();
      return [shape.localName, box.left + dx, box.top + dy, box.right + dx, box.bottom + dy];
    });

  // An SVG image is laid out once more, out of reach of the page's styles, to measure its shapes.
  const shapesOfImage = async (image, box) => {
    const parsed = new DOMParser().parseFromString(await (await fetch(image.currentSrc)).text(), "image/svg+xml");
    const svg = parsed.documentElement;
    if (!svg.hasAttribute("viewBox")) svg.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`);
    svg.style.cssText += `;display:block;width:${box.width}px;height:${box.height}px`;
    const host = document.documentElement.appendChild(document.createElement("div"));
    host.style.cssText = "all:initial;position:fixed;left:0;top:0";
    host.attachShadow({ mode: "open" }).append(svg);
    const shapes = shapesOf(svg, box.left, box.top);
    host.remove();
    return shapes;
  };

  const shapes = {};
  for (const [number, element] of [...document.querySelectorAll("*")].entries()) {
    if (element.ownerSVGElement) continue;
    element.setAttribute("data-uilm", number);
    if (!element.matches("svg, img")) continue;
    const box = element.getBoundingClientRect();
    if (!box.width || box.bottom < 0 || box.top > innerHeight) continue;
    if (element.localName === "svg") shapes[number] = shapesOf(element, 0, 0);
    else if (element.naturalWidth && /\.svg($|[?#])/i.test(element.currentSrc))
      shapes[number] = await shapesOfImage(element, box).catch(() => []);
  }
  const fonts = [...document.fonts].filter((font) => font.status === "loaded").map((font) => font.family);
  return JSON.stringify({ shapes, fonts });
};
