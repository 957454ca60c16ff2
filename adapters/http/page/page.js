// What the conversation and the sidebar share: elements, requests and errors.

export const $ = (id) => document.getElementById(id);
export const openChat = () => decodeURIComponent(location.hash.slice(1));
export const chatPath = (id) => `chat/${encodeURIComponent(id)}`;

// Strings become text nodes, so nothing that a person or a model wrote is ever read as markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function iconButton(icon, label, onclick, properties = {}) {
  const button = element("button", { className: "icon", title: label, onclick, ...properties });
  button.ariaLabel = label;
  button.append($("send").firstChild.cloneNode(true));
  button.querySelector("use").setAttribute("href", `icons.svg#${icon}`);
  return button;
}

// Shows items in a list. An item that has not changed keeps its element, and so its focus.
export function showAll(list, items, render) {
  const before = new Map([...list.children].map((child) => [child.shows, child]));
  const focused = list.contains(document.activeElement) && document.activeElement;
  const place = [...list.querySelectorAll("a, button")].indexOf(focused);
  const wanted = items.map((item) => {
    const shows = JSON.stringify(item);
    return before.get(shows) ?? Object.assign(render(item), { shows });
  });
  for (const child of [...list.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, n) => list.children[n] !== child && list.insertBefore(child, list.children[n]));
  if (focused && document.activeElement !== focused) {
    const controls = list.querySelectorAll("a, button");
    (focused.isConnected ? focused : controls[Math.min(place, controls.length - 1)] ?? $("text")).focus();
  }
}

// One at a time: calls that arrive meanwhile share the next run.
export function serially(task) {
  let last = Promise.resolve();
  let next = null;
  return () => (next ??= last = last.catch(() => {}).then(() => ((next = null), task())));
}

export async function request(method, path, body) {
  const headers = { "content-type": "application/json" };
  const options = { method, headers, body: JSON.stringify(body) };
  options.keepalive = method === "PUT" && options.body.length < 16_000; // A browser refuses 64 kB of these.
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server cannot be reached. Try again.");
  });
  if (!response.ok) {
    const { message = "Something went wrong." } = await response.json().catch(() => ({}));
    throw Object.assign(new Error(message), { status: response.status });
  }
  if (method !== "GET") $("problem").hidden = true;
  return response;
}

export const read = async (path) => (await request("GET", path)).json();

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  document.body.classList.remove("drawer-open");
  Object.assign($("problem"), { textContent: event.reason.message, hidden: false });
});
