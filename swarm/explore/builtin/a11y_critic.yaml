name: a11y_critic
description: Operates controls with the keyboard, asks for reduced motion and checks sizes at 375 px.
devices: [desktop, 375x667]
hunts: [no_console_errors, keyboard_complete, touch_target_min, accessible_content]
habits:
  keyboard: true
  reduced_motion: true
  escape: 0.2
  prefers: links
  types: [empty, accents]
