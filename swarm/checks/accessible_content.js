async ({ axe, animationsDone, component, cssPath, parentOf, tidy }) => {
  await animationsDone();
  // Rows that are built alike break the same rules, so a long list is judged by a few of each build.
  const MANY = 12;
  const OF_EACH_BUILD = 2;
  const MAX_SAMPLES = 200;
  const build = (row) => [row, ...row.querySelectorAll("*")].map((part) =>
    [part.localName, part.getAttribute("class"), part.getAttribute("style"), part.getAttributeNames(), !part.textContent.trim()]).join();
  const isLong = (list) => list.childElementCount > MANY && [...list.children].every((row) => row.matches("tr,li,[role=row],[role=listitem]"));
  const lists = [...document.querySelectorAll("tbody,ul:not([role]),ol:not([role]),[role=rowgroup],[role=list]")].filter(isLong);
  const samples = lists.flatMap((list) => [...Map.groupBy(list.children, build).values()].flatMap((alike) => alike.slice(0, OF_EACH_BUILD)));
  // Each element that is named here costs axe time at every other, so lists go out whole and their samples come back in.
  const context = samples.length > MAX_SAMPLES ? document : { include: [document.documentElement, ...samples], exclude: lists };
  // To tell what lies behind a text, axe walks the whole body, and has no option that keeps it out of the other rows.
  const isLeftOut = (row) => context !== document && lists.includes(row.parentNode) && !samples.some((each) => row.contains(each));
  const skipping = (element) => (isLeftOut(element) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
  document.createTreeWalker = (root, show, filter) =>
    Document.prototype.createTreeWalker.call(document, root, show, filter ?? (root === document.body && show === NodeFilter.SHOW_ELEMENT ? skipping : null));
  const { violations } = await axe.run(context, {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    // Sizes are touch_target_min's to judge.
    rules: { "target-size": { enabled: false } },
    resultTypes: ["violations"],
    elementRef: true,
    selectors: false,
    iframes: false,
    // Preloading would send requests of its own.
    preload: false,
  }).finally(() => delete document.createTreeWalker);
  // ARIA is set by a widget's own code, wherever the widget is used.
  const widget = (rule, element) => {
    const role = element.getAttribute("role");
    return role && /^aria-|^label$/.test(rule) ? `[role=${role}]` : component(element);
  };
  // WCAG asks no contrast of an inactive control. axe knows one by its attributes, and many are only styled so.
  const isGreyedOut = (element) => {
    if (!element) return false;
    const { opacity, pointerEvents, cursor } = getComputedStyle(element);
    const isInactive = pointerEvents === "none" || cursor === "not-allowed" || element.matches(".disabled,.is-disabled");
    return (isInactive && opacity < 1) || isGreyedOut(parentOf(element));
  };
  return violations.flatMap((violation) =>
    violation.nodes.slice(0, 200).flatMap((node) => {
      if (!node.element.isConnected) return [];
      const checks = [...node.any, ...node.all, ...node.none];
      const contrast = violation.id === "color-contrast" && checks[0].data;
      // Where our pointer happens to rest is not how the page looks.
      if (contrast && node.element.closest("a:hover,button:hover,tr:hover")) return [];
      if (contrast && isGreyedOut(node.element)) return [];
      return {
        rule: violation.id,
        impact: violation.impact,
        help: violation.help,
        component: widget(violation.id, node.element),
        colours: contrast?.fgColor ? `${contrast.fgColor} on ${contrast.bgColor}` : "",
        why: tidy(checks.slice(0, 2).map((check) => check.message.replace(/\.?$/, ".")).join(" "), 400),
        text: tidy(node.element.textContent),
        html: tidy(node.html, 200),
        element: cssPath(node.element),
      };
    }),
  );
};
