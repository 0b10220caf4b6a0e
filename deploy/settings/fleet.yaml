# Replace these with your own staging apps. See docs/fleets.md.
defaults:
  rps_cap: 10
  prod_url_patterns: ['^https://www\.']
targets:
  - {name: shop, url: 'https://shop.staging.example.test'}
