// Added to the preview, whose sandbox keeps the page from reaching in. The other end is static/preview.js.
(() => {
  const tell = (kind, place) => parent.postMessage({ kind, place }, "*");

  addEventListener("scroll", () => {
    const section = [...document.querySelectorAll("main h2[id]")].findLast((each) => each.offsetTop <= scrollY + 1);
    tell("scrolled", { id: section?.id, offset: scrollY - (section?.offsetTop ?? 0) });
  });
  addEventListener("message", ({ source, data: place }) => {
    if (source !== parent) return;
    const section = place?.id ? document.getElementById(place.id) : null;
    if (place && (section || !place.id)) scrollTo(0, (section?.offsetTop ?? 0) + place.offset);
    tell("placed");
  });
  addEventListener("dragenter", (event) => event.dataTransfer.types.includes("Files") && tell("dragged"));
  for (const link of document.querySelectorAll("a[href]:not([href^='#'])")) link.target = "_blank";
  addEventListener("load", () => document.fonts.ready.then(() => tell("loaded")));
})();
