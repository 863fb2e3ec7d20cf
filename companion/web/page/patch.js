// Brings a part of the page up to date in place, so that focus, scrolling and half-typed text stay.

const OWNED_BY_THE_PLAYER = new Set(["open", "hidden"]);

export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

/** A button that would do something else is another button. */
function identity(node) {
  return [node.nodeName, node.dataset?.key, node.dataset?.do, node.dataset?.id, node.name].join();
}

function patchChildren(parent, wanted) {
  let old = parent.firstChild;
  for (const fresh of [...wanted.childNodes]) {
    if (!old) {
      parent.append(fresh);
      continue;
    }
    const next = old.nextSibling;
    if (identity(old) !== identity(fresh)) old.replaceWith(fresh);
    else if (!old.isEqualNode(fresh)) patchNode(old, fresh);
    old = next;
  }
  for (let next; old; old = next) {
    next = old.nextSibling;
    old.remove();
  }
}

function patchNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.data = fresh.data;
    return;
  }
  if (old.defaultChecked !== fresh.defaultChecked) old.checked = fresh.defaultChecked;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWNED_BY_THE_PLAYER.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}
