// Finds what only hovering, scrolling or dragging reaches. Builds on controls.js and lists.js.
const MAX_HOVERS = 12;
const hoverRulesOf = new WeakMap();

// For each style rule that shows something while another element is hovered: CSS for both.
function hoverRules(rules, outer = ":root") {
  const found = [];
  for (let at = 0, count = rules.length; at < count; at++) {
    const rule = rules[at];
    const text = rule.selectorText?.replaceAll("&", outer);
    if (rule.cssRules?.length) found.push(...hoverRules(rule.cssRules, text ?? outer));
    // A framework has thousands of rules, so the style is read only of those that hover.
    if (!text?.includes(":hover") || !((rule.style.display && rule.style.display !== "none") || rule.style.visibility === "visible")) continue;
    const parts = text.split(/,(?![^(]*\))/).map((selector) => selector.match(/^([^(]+):hover([\s>+~].*)$/)).filter(Boolean);
    found.push(...parts.map(([, host, rest]) => ({ host, shown: host + rest })));
  }
  return found;
}

function hostsByStyle() {
  const rules = [{ host: ".group", shown: ".group [class*='group-hover:']" }];
  for (const sheet of document.styleSheets) {
    // Another origin's sheet cannot be read.
    if (sheet.href && !sheet.href.startsWith(`${location.origin}/`)) continue;
    try {
      if (hoverRulesOf.get(sheet)?.count !== sheet.cssRules.length) hoverRulesOf.set(sheet, { count: sheet.cssRules.length, rules: hoverRules(sheet.cssRules) });
      rules.push(...hoverRulesOf.get(sheet).rules.filter((rule) => [rule.host, rule.shown].every((css) => CSS.supports(`selector(${css})`))));
    } catch {
      // It was redirected to one.
    }
  }
  const hidesAControl = (each) => !each.checkVisibility({ visibilityProperty: true }) && (each.matches(OPERABLE) || each.querySelector(OPERABLE));
  return rules.flatMap(({ host, shown }) => [...document.querySelectorAll(shown)].slice(0, MAX_HOVERS).filter(hidesAControl).map((each) => each.parentElement.closest(host) ?? each.parentElement.querySelector(host)));
}

function hostsByScript(all) {
  const props = Object.keys(all.findLast((each) => each.matches("button,a,li")) ?? {}).find((key) => key.startsWith("__reactProps"));
  return all.filter((each) => (each.onmouseenter || each.onmouseover || each[props]?.onMouseEnter) && !each.matches("a[href],button:not([aria-haspopup]),td,[role=option]")).slice(0, MAX_HOVERS);
}

const gesture = (kind, element, more) => ({ kind, css: cssPath(element), component: component(element), name: tidy(textsIn(element)[0], 40), ...more });

function scrollsOf({ holder, elements: rows }) {
  let box = holder;
  while (box && !(/auto|scroll/.test(getComputedStyle(box).overflowY) && box.scrollHeight > box.clientHeight + 50)) box = parentOf(box);
  const scroller = box ?? document.scrollingElement ?? document.body;
  const [first, last] = [rows[0], rows.at(-1)].map((row) => row.getBoundingClientRect());
  const isVirtual = box && holder.scrollHeight > 3 * (last.bottom - first.top);
  const hasMore = scroller.scrollHeight - scroller.scrollTop > scroller.clientHeight + 50 && last.bottom > (box?.getBoundingClientRect().bottom ?? innerHeight);
  const isEndless = hasMore && !document.querySelector("[class*=pagin i],[class*=pager i],[rel~=next]");
  return (isVirtual ? ["0.5", "1"] : isEndless ? ["1"] : []).map((value) => gesture("scroll", scroller, { value, name: "", component: component(holder) }));
}

function dragOf({ elements: [first, second] }) {
  const invites = (each) => each.matches("[draggable=true]:not(a,img)") || /grab|move/.test(getComputedStyle(each).cursor);
  const handle = second && [second, ...[...second.querySelectorAll("*")].slice(0, 12)].find(invites);
  return handle && isShown(handle) ? [gesture("drag", handle, { onto: cssPath(first), name: tidy(textsIn(second)[0], 40) })] : [];
}

function readGestures(all, modal) {
  const inReach = (element) => element && isShown(element) && (!modal || within(element, modal));
  const lists = listed.filter((list) => inReach(list.holder));
  const longest = lists.filter((list) => list.elements.length > 4).toSorted((one, other) => other.elements.length - one.elements.length)[0];
  const hosts = [...new Set([...hostsByStyle(), ...hostsByScript(all)])].filter(inReach).slice(0, MAX_HOVERS);
  return [...hosts.map((host) => gesture("hover", host)), ...(longest ? scrollsOf(longest) : []), ...lists.flatMap(dragOf)];
}
