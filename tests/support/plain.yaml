# It hunts nothing, so that few of a test's actions go to probes.
name: plain
habits: {prefers: forms, back: 0, types: [quotes]}
