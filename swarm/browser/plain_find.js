// The shown elements that bear a name, disabled ones too. `rank` says how closely: 0 is to the letter.
// `given` are elements that are known to bear it.
(helpers, { name, roles, row, rows, within }, given) => {
  const { elements, nameOf, roleOf, isShown, isOperable, closest, cssPath, refFor, tidy } = helpers;
  const DECORATION = /^[\s*›»‹«→←\p{Extended_Pictographic}\p{Co}\ufe0f]+|([\s:*…›»‹«→←\p{Extended_Pictographic}\p{Co}\ufe0f]|\.\.\.|\((required|optional)\))+$/giu;
  const fold = (text) => tidy(text, 2000).normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'");
  const bare = (text) => fold(text).replace(DECORATION, "") || fold(text);
  const HEADING = "h1,h2,h3,h4,h5,h6,[role=heading]";
  const CONTROL = "a[href],button,input:not([type=hidden]),select,textarea,[role][aria-disabled=true]";

  function role(element) {
    if (roles.includes("text")) return "text";
    if (roles.includes("heading")) return element.matches(HEADING) && "heading";
    return (element.matches(CONTROL) || isOperable(element)) && roleOf(element);
  }

  function rank(element) {
    const own = roles.includes("text") ? tidy(element.textContent) : nameOf(element);
    const attribute = (key) => bare(element.getAttribute(key) ?? "") === bare(name);
    const isField = element.matches("input,select,textarea") && roleOf(element) !== "button";
    const tests = [own === name, bare(own) === bare(name), attribute("placeholder"), isField && (attribute("name") || attribute("id"))];
    return tests.indexOf(true);
  }

  // "Ann" is not the row of "Joanna".
  const words = (text) => ` ${fold(text).replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const inRow = (element) => !row || words(closest(element, rows)?.innerText ?? "").includes(words(row));
  const isInPlace = (element) => (given || isShown(element) || isOperable(element)) && inRow(element) && (!within || closest(element, within));
  const isNamed = (element) => element && bare(element.textContent) === bare(name);

  // A part of the page, by its label or its title.
  function areas() {
    const AREA = "section,form,dialog,fieldset,table,nav,aside,article,details,[role],ul[aria-label],ol[aria-label]";
    const labelOf = (area) => area.getRootNode().getElementById(area.getAttribute("aria-labelledby") ?? "");
    const labelled = elements().filter((each) => each.matches(AREA) && !isOperable(each) && (bare(each.ariaLabel ?? "") === bare(name) || isNamed(labelOf(each))));
    const titles = elements().filter((each) => each.matches(`${HEADING},legend,caption,summary`) && isNamed(each));
    const around = (title) => {
      let area = title.parentElement;
      while (area.parentElement && (area.localName === "header" || tidy(area.textContent) === tidy(title.textContent))) area = area.parentElement;
      return area;
    };
    return labelled.length ? labelled : titles.map(around);
  }

  // What stands below a column's header in a row, or else beside a term.
  function cells() {
    const span = (cell) => cell.colSpan ?? 1;
    const placeOf = (cell) => [...cell.parentElement.children].slice(0, [...cell.parentElement.children].indexOf(cell)).reduce((sum, each) => sum + span(each), 0);
    const headers = elements().filter((each) => each.matches(row ? "th,thead td,[role=columnheader]" : "dt,th,td:first-child") && isNamed(each));
    const below = (header) => [...(header.closest("table,[role=table],[role=grid]")?.querySelectorAll("tr,[role=row]") ?? [])]
      .filter((each) => !each.contains(header)).flatMap((each) => [...each.children].filter((cell) => placeOf(cell) === placeOf(header)));
    const all = row ? headers.flatMap(below) : headers.map((each) => each.nextElementSibling).filter((each) => each?.matches("dd,td"));
    return all.map((cell) => cell.querySelector("input:not([type=hidden],[type=submit],[type=button]),select") ?? cell);
  }

  function named(element) {
    const its = role(element);
    return its && (!roles.length || roles.includes(its)) && rank(element) >= 0;
  }

  const special = { area: areas, cell: cells, element: () => elements().filter((each) => each.matches(name)) }[roles[0]];
  const placed = (given ?? special?.() ?? elements().filter(named)).filter(isInPlace);
  // "Lamp" is the row of "Lamp shade" only if no row says just that.
  const saysJustThat = (element) => [...closest(element, rows).querySelectorAll("*")].some((each) => bare(each.textContent) === bare(row));
  const found = row && placed.some(saysJustThat) ? placed.filter(saysJustThat) : placed;
  // A tab that holds a link of the same name is one thing to click.
  return found.filter((outer) => !found.some((inner) => inner !== outer && outer.contains(inner))).slice(0, 200).map((element) => ({
    ref: refFor(element) ?? "",
    role: given ? (element.isContentEditable || element.matches(CONTROL) ? roleOf(element) : "field") : special ? roles[0] : role(element),
    name: special || given ? name : role(element) === "text" ? tidy(element.textContent) : nameOf(element),
    rank: special || given ? 0 : rank(element),
    place: [...(element.parentElement?.children ?? [])].indexOf(element) + 1,
    path: cssPath(element),
    row: tidy(closest(element, rows)?.innerText, 40),
  }));
}
