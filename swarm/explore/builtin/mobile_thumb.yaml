name: mobile_thumb
description: Taps through the app on phones and a tablet, and rotates them.
devices: [375x667, 414x896, 768x1024]
hunts: [no_console_errors, no_unbounded_loading, keyboard_complete, touch_target_min, no_horizontal_overflow, no_occluded_controls]
habits:
  pause_ms: 200
  rotate: 0.04
  back: 0.04
  prefers: links
  types: [emoji, accents]
