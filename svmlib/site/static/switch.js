// @ts-check
// The link to another edition leads to the place being read. Both editions have the same anchors.

(() => {
  /** The address's own anchor while that is in sight, since it may hold a figure's state. */
  function place() {
    const top = document.querySelector(".bd-header-article")?.getBoundingClientRect().bottom ?? 0;
    const target = document.getElementById(location.hash.slice(1).split("=")[0]);
    const box = (target?.matches("section") ? target.firstElementChild : target)?.getBoundingClientRect();
    if (box && box.bottom > top && box.top < innerHeight) return location.hash;
    const line = top + (innerHeight - top) / 4;
    const begun = [...document.querySelectorAll("article section section[id]")].filter(
      (section) => section.getBoundingClientRect().top <= line,
    );
    return begun.length ? `#${begun[begun.length - 1].id}` : "";
  }

  for (const link of document.querySelectorAll("a.svm-switch")) {
    const aim = () => Object.assign(link, { search: location.search, hash: place() });
    // Not on a click alone: the link may be copied, or opened in a new tab.
    for (const act of ["pointerenter", "pointerdown", "focus", "click"]) link.addEventListener(act, aim);
  }
})();
