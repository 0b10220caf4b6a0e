def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
