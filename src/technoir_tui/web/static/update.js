// Changing a page in place, so that input, focus, open folds and the scroll all stay.
import { radioOf, unfold } from "./drafts.js";
import { showOwnTimes } from "./times.js";

// These are set in the browser, and unknown to the server.
const OWN_ATTRIBUTES = ["open", "data-picked", "data-outdone"];

export function update(regions) {
  // The server may have been upgraded under an open page.
  if (!Object.keys(regions).every((id) => document.getElementById(id))) return location.reload();
  const focused = document.activeElement;
  const marks = landmarks(focused).map((element) => [element, top(element)]);
  const ticked = [...document.querySelectorAll("[type=radio]:checked")];
  const picks = ticked.map(({ form, name, value }) => ({ form, name, value }));
  for (const [id, html] of Object.entries(regions)) fill(document.getElementById(id), html);
  picks.forEach(keepPicked);
  if (focused !== document.activeElement) {
    (focused.isConnected ? focused : document.querySelector("main")).focus({ preventScroll: true });
  }
  const [kept, was] = marks.find(([element]) => element.isConnected) || [];
  if (kept && Math.abs(top(kept) - was) >= 1) scrollBy(0, top(kept) - was);
}

export function fill(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  showOwnTimes(template.content);
  mendChildren(element, template.content);
}

// A choice that has moved into a fold, or out of one, is a new element.
function keepPicked({ form, name, value }) {
  const radio = radioOf(form, name, value);
  if (!radio || radio.checked) return;
  radio.checked = true;
  unfold(radio);
}

const top = (element) => element.getBoundingClientRect().top;
const isInMain = (element) => element && element.closest("main");

// What must not move on the screen: the element that the player is at, or else one that holds it.
// A player at the very top has none, and sees what is new.
function landmarks(focused) {
  const working = isInMain(focused) && top(focused) > 0 && top(focused) < innerHeight;
  if (!working && scrollY === 0) return [];
  const found = [];
  let element = working ? focused : document.elementFromPoint(innerWidth / 3, innerHeight / 2);
  for (; isInMain(element); element = element.parentElement) found.push(element);
  return found;
}

// What makes a node the same one after an update.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  if (node.hasAttribute("id")) return `#${node.getAttribute("id")}`;
  if (node.matches("li, option")) return node.textContent;
  if (node.matches("details")) return `fold ${node.firstElementChild.firstChild.textContent.trim()}`;
  const control = (node.matches("label") && node.querySelector("[name]")) || node;
  if (control.matches("[type=radio], [type=checkbox]")) return `${control.name}=${control.value}`;
  const kind = node.matches("div") ? node.className : "";
  return `${node.nodeName} ${control.getAttribute("name")} ${kind}`;
}

function mendChildren(parent, model) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = identity(child);
    spare.set(key, [...(spare.get(key) || []), child]);
  }
  const wanted = [...model.childNodes].map((each) => {
    const old = (spare.get(identity(each)) || []).shift();
    return old ? mend(old, each) : each;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  arrange(parent, wanted);
}

// Moving a field would take its focus, and the keyboard with it, so text makes way instead.
function arrange(parent, children) {
  let next = parent.firstChild;
  for (const child of children) {
    const isThere = child.parentNode === parent;
    while (isThere && next && next !== child && next.nodeType === Node.TEXT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

// Only attributes are copied. What a player has typed or ticked is not among them.
function mend(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (OWN_ATTRIBUTES.includes(name) || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  if (!node.matches(".preview, .chart, textarea")) mendChildren(node, model);
  return node;
}
