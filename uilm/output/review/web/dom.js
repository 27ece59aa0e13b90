// Small helpers. Text from the user's file only ever becomes a text node or a property, never markup.

const byId = (id) => document.getElementById(id);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const counted = (count, noun, plural = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

const sizeText = (width, height) => `${Math.round(width)} × ${Math.round(height)}`;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Lay an element over `box`, inside a parent that shows `view`. Both are x0, y0, x1, y1. */
function placed(element, box, view) {
  const across = (length) => `${(100 * length) / (view[2] - view[0])}%`;
  const down = (length) => `${(100 * length) / (view[3] - view[1])}%`;
  Object.assign(element.style, {
    left: across(box[0] - view[0]),
    top: down(box[1] - view[1]),
    width: across(box[2] - box[0]),
    height: down(box[3] - box[1]),
  });
  return element;
}

let announcing;

function announce(message) {
  byId("announcer").textContent = message;
  clearTimeout(announcing);
  announcing = setTimeout(() => byId("announcer").replaceChildren(), 3000);
}
