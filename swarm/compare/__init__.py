"""What differs between two builds of an app. It needs no browser.

Start at `sight.py`, which says what a person sees on a page, and go on to `differences.py`.
"""
