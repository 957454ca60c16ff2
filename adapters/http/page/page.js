// What the conversation and the sidebar share: elements, requests and errors.

export const $ = (id) => document.getElementById(id);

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

export async function api(method, path, body) {
  const response = await fetch(`api/${path}`, { method, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server cannot be reached. Try again.");
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  $("problem").hidden = true;
  return response.json();
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  Object.assign($("problem"), { textContent: event.reason.message, hidden: false });
});
