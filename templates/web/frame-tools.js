// Lets the reader of the preview point at a piece. It changes nothing itself: static/editor.js does.
(() => {
  const { pieces, namable, words } = JSON.parse(document.querySelector("script#editing").textContent);
  const tell = (kind, detail) => parent.postMessage({ kind, detail }, "*");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pieceOf = (key) => (Object.hasOwn(pieces, key) ? pieces[key] : null);
  const handles = new Map(); // by key, what takes the focus

  function made(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function button(text, action, key, about, details = {}) {
    const onclick = () => tell("pointed", { action, key, ...details });
    const className = action === "add" ? "adding" : "";
    return made("button", { type: "button", className, ariaLabel: about ? `${text}: ${about}` : text, onclick }, text);
  }

  /** The numbers of the factors or clusters that the piece speaks of, also with Czech or Polish endings. */
  function mentioned(element, key) {
    const { labels = [] } = namable[key.split(".")[0]] ?? {};
    const texts = [pieceOf(key)?.wording];
    for (const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
      texts.push(walker.currentNode.data);
    }
    const stem = labels[0]?.match(/\p{L}+(?=\p{L})/u)[0];
    const found = stem ? texts.join("\n").matchAll(new RegExp(`${stem}\\p{L}{0,4}[ \u00a0](\\d+)(?![\\d′])`, "giu")) : [];
    const numbers = new Set([...found].map((each) => Number(each[1])));
    return labels.map((_label, index) => index + 1).filter((number) => numbers.has(number));
  }

  function makeEditable(element, key, action = "reword", whole = element) {
    const open = () => tell("pointed", { action, key, numbers: mentioned(whole, key) });
    const piece = pieceOf(key);
    element.tabIndex = 0;
    element.classList.add("editable");
    element.classList.toggle("own", action === "add" || Boolean(piece?.is_own));
    element.addEventListener("click", ({ target }) => target.closest("a, button") || String(getSelection()) || open());
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target !== element) return;
      event.preventDefault();
      open();
    });
    handles.set(action === "add" ? `${key}.after` : key, element);
    if (action !== "reword" || !piece?.is_stale) return;
    element.classList.add("stale");
    const wording = made("div", { className: "new-wording" }, made("b", {}, words.newWording), " ", unstarred(piece));
    if (element.matches("li")) element.append(wording);
    else (whole.matches("div.table") ? whole : element).after(wording);
  }

  const unstarred = (piece) => piece.plain.replace(/\*([^*]+)\*/g, "$1");

  function addTools(element, key, { label, kind }) {
    const title = element.querySelector(".band, figcaption");
    const numbers = mentioned(element, key);
    const hide = button(words.hide, "hide", key, label);
    const buttons = [hide, button(words.addAfter, "add", key, label)];
    if (numbers.length) buttons.push(button(words[namable[key.split(".")[0]].option], "name", key, label, { numbers }));
    if (title) makeEditable(title, key, "reword", element);
    else handles.set(key, hide);
    const row = element.querySelector(":scope > .tools");
    if (row) row.lastChild.before(...buttons);
    else element.after(made("p", { className: kind === "figure" ? "tools" : "tools apart" }, ...buttons));
  }

  for (const element of all("[data-key]")) {
    const key = element.dataset.key;
    const section = key.endsWith(".section") ? key : `${key}.section`;
    const piece = pieceOf(key);
    if (element.matches("section") && pieceOf(section)) {
      const heading = element.querySelector("h2");
      makeEditable(heading, section);
      const add = button(words.addAfterSection, "add", section, heading.textContent);
      if (!document.querySelector(`[data-key="${section}.after"]`)) element.append(made("p", { className: "tools apart" }, add));
    } else if (["paragraph", "heading"].includes(piece?.kind)) makeEditable(element, key);
    else if (piece) addTools(element, key, piece);
    else if (key.endsWith(".after")) makeEditable(element, key.slice(0, -".after".length), "add");
    else if (element.matches(".comment")) makeEditable(element, key);
  }
  for (const gap of all("[data-hidden]")) {
    const key = gap.dataset.hidden;
    const about = unstarred(pieces[key]) || pieces[key].label || key;
    const back = button(words.bringBack, "show", key, about);
    gap.className = "tools";
    gap.append(made("span", {}, `${words.hidden} ${about}`), back);
    handles.set(key, back);
  }
  makeEditable(document.querySelector("h1"), "title");
  document.body.prepend(made("p", { className: "tools invitation" }, words.invitation));

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.target.matches("input")) return;
    if (key === "z" || key === "y") tell("history", key === "y" || event.shiftKey ? "redo" : "undo");
  });
  addEventListener("message", ({ source, data: { kind, detail } }) => {
    if (source !== parent || kind !== "mark") return;
    const element = handles.get(detail.key) ?? handles.get(detail.key.replace(/\.after$/, ""));
    for (const each of handles.values()) each.classList.toggle("open", detail.isOpen && each === element);
    if (detail.isOpen) element?.scrollIntoView({ block: "nearest" });
    else element?.focus({ preventScroll: true });
  });
})();
