// Added to the preview, whose sandbox keeps the page from reaching in. The other end is static/preview.js.
(() => {
  const tell = (kind, detail) => parent.postMessage({ kind, detail }, "*");

  addEventListener("scroll", () => {
    const section = [...document.querySelectorAll("main h2[id]")].findLast((each) => each.offsetTop <= scrollY + 1);
    tell("scrolled", { id: section?.id, offset: scrollY - (section?.offsetTop ?? 0) });
  });
  addEventListener("message", ({ source, data: { kind, detail: place } }) => {
    if (source !== parent || kind !== "place") return;
    const section = place?.id ? document.getElementById(place.id) : null;
    if (place && (section || !place.id)) scrollTo(0, (section?.offsetTop ?? 0) + place.offset);
    tell("placed");
  });
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    tell("dropped", event.dataTransfer.files[0]);
  });
  for (const link of document.querySelectorAll("a[href]:not([href^='#'])")) link.target = "_blank";
  addEventListener("load", () => document.fonts.ready.then(() => tell("loaded")));
})();
