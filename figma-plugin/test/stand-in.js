// A strict stand-in for the part of Figma's plugin API that the plugin may use. Whatever Figma refuses, or does not
// document, throws here: an unknown property, a page that is not loaded, an edit inside an instance or auto layout.

const LAYER = ["visible", "width", "height", "absoluteTransform", "absoluteBoundingBox", "exportSettings"];
const BLENDED = [...LAYER, "opacity", "blendMode", "isMask", "effects", "reactions", "absoluteRenderBounds"];
const SHAPE = [...BLENDED, "fills", "strokes", "strokeWeight"];
const PARENT = ["children", "insertChild"];
const FRAME = [...SHAPE, ...PARENT, "layoutMode", "clipsContent", "numberOfFixedChildren"];
const PROPERTIES = {
  DOCUMENT: ["children"],
  PAGE: [...PARENT, "loadAsync", "selection"],
  SECTION: [...LAYER, ...PARENT, "fills"],
  GROUP: [...BLENDED, ...PARENT],
  BOOLEAN_OPERATION: [...SHAPE, ...PARENT],
  SLICE: LAYER,
  FRAME,
  COMPONENT: FRAME,
  INSTANCE: FRAME,
};

function check(condition, message) {
  if (!condition) throw new TypeError(message);
}

function strict(target, names, writable = []) {
  return new Proxy(target, {
    has: (_, name) => names.includes(name),
    get(_, name) {
      if (name === "then" || typeof name === "symbol") return undefined;
      check(names.includes(name), `${target.type ?? "the API"} has no ${name}`);
      return typeof target[name] === "function" ? target[name].bind(target) : target[name];
    },
    set(_, name, value) {
      check(writable.includes(name), `${name} cannot be set`);
      return Reflect.set(target, name, value);
    },
  });
}

function around(boxes) {
  const [x, y] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** `tree` is nested records with the API's names. Edits are counted in `log`. */
export function standIn(tree) {
  const nodes = new Map();
  const behind = new WeakMap();
  const log = { edits: 0, undoSteps: [], replies: [], shown: [] };

  class Node {
    constructor({ children = [], name, ...fields }, holder) {
      Object.assign(this, fields, { title: name, holder, removed: false });
      const names = ["id", "type", "name", "parent", "removed", ...(PROPERTIES[this.type] ?? SHAPE)];
      this.api = strict(this, names, ["name", "selection"]);
      nodes.set(this.id, this);
      behind.set(this.api, this);
      this.inner = children.map((child) => new Node(child, this));
    }
    get line() {
      return this.holder ? [this, ...this.holder.line] : [this];
    }
    get parent() {
      return this.holder?.api ?? null;
    }
    get children() {
      check(this.type !== "PAGE" || this.isLoaded, "the page is not loaded");
      return Object.freeze(this.inner.map((child) => child.api));
    }
    get name() {
      return this.title;
    }
    set name(name) {
      check(typeof name === "string" && name, "a name is a string");
      check(!this.holder.line.some((node) => node.type === "INSTANCE"), "it lies in an instance");
      check(this.type !== "COMPONENT", "a component's name holds its variant");
      this.title = name;
      log.edits++;
    }
    get absoluteBoundingBox() {
      if (this.type === "GROUP" && this.inner.length)
        return around(this.inner.map((child) => child.absoluteBoundingBox));
      const [[a, c, e], [b, d, f]] = this.absoluteTransform;
      const corners = [0, this.width].flatMap((x) =>
        [0, this.height].map((y) => [a * x + c * y + e, b * x + d * y + f]),
      );
      return around(corners.map(([x, y]) => ({ x, y, width: 0, height: 0 })));
    }
    get absoluteRenderBounds() {
      const { x, y, width, height } = this.absoluteBoundingBox;
      const margin = this.overhang ?? 0;
      return this.visible
        ? { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin }
        : null;
    }
    async loadAsync() {
      this.isLoaded = true;
    }
    insertChild(index, api) {
      const node = behind.get(api);
      check(node.holder !== this || this.inner.indexOf(node) >= index, "this index is ambiguous");
      move(node, this, index);
    }
  }

  function move(node, parent, index) {
    for (const holder of [node.holder, parent].filter(Boolean)) {
      check(!holder.line.some((one) => one.type === "INSTANCE"), "an instance cannot be edited");
      check((holder.layoutMode ?? "NONE") === "NONE", "auto layout would move its children");
      check(holder.line.at(-2).isLoaded, "the page is not loaded");
    }
    check(Number.isInteger(index) && index >= 0 && index <= parent.inner.length, "no such index");
    const old = node.holder;
    old?.inner.splice(old.inner.indexOf(node), 1);
    parent.inner.splice(index, 0, node);
    node.holder = parent;
    check(old?.type !== "GROUP" || old.inner.length, "Figma would delete the empty group");
    log.edits++;
  }

  function group(members, parentApi, index) {
    check(members.length, "a group needs a node");
    const [parent, moving] = [behind.get(parentApi), members.map((member) => behind.get(member))];
    const isClear = index === undefined || !parent.inner.slice(0, index).some((child) => moving.includes(child));
    check(isClear, "this index is ambiguous");
    const plain = { visible: true, opacity: 1, blendMode: "PASS_THROUGH", isMask: false };
    const lists = { effects: [], reactions: [], exportSettings: [] };
    const made = new Node({ id: `new:${nodes.size}`, type: "GROUP", name: "Group", ...plain, ...lists }, null);
    move(made, parent, index ?? parent.inner.length);
    moving.forEach((node) => move(node, made, 0)); // their order in the group is not documented
    return made.api;
  }

  const document = new Node(tree, null);
  let page = document.inner[0];
  page.isLoaded = true;
  const ui = { onmessage: undefined, postMessage: (reply) => log.replies.push(structuredClone(reply)) };
  const api = {
    mixed: Symbol("mixed"),
    showUI: (html) => check(html.includes("<script>"), "the panel has no script"),
    ui: strict(ui, Object.keys(ui), ["onmessage"]),
    viewport: { scrollAndZoomIntoView: (shown) => (log.shown = shown.map((node) => node.id)) },
    getNodeByIdAsync: async (id) => nodes.get(id)?.api ?? null,
    setCurrentPageAsync: async (chosen) => void ((page = behind.get(chosen)).isLoaded = true),
    commitUndo: () => void log.undoSteps.push(log.edits),
    group,
  };
  const saved = (node) => ({
    id: node.id,
    name: node.name,
    isMask: Boolean(node.isMask && node.visible),
    box: node.absoluteTransform && node.type !== "GROUP" ? node.absoluteBoundingBox : null,
    children: node.inner.map(saved),
  });
  return {
    figma: strict(api, Object.keys(api)),
    send: (request) => ui.onmessage(request),
    state: () =>
      structuredClone({
        ...log,
        tree: saved(document),
        page: page.id,
        selection: page.selection?.map((node) => node.id),
      }),
  };
}
