async ({ axe, animationsDone, component, cssPath, parentOf, tidy }) => {
  await animationsDone();
  const { violations } = await axe.run(document, {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    // Sizes are touch_target_min's to judge.
    rules: { "target-size": { enabled: false } },
    resultTypes: ["violations"],
    elementRef: true,
    selectors: false,
    iframes: false,
    // Preloading would send requests of its own.
    preload: false,
  });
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
        html: tidy(node.html, 200),
        element: cssPath(node.element),
      };
    }),
  );
};
