name: demo-shop
# The shop is ours, and runs on this machine.
rps_cap: 100
max_seconds: 80
# Two browsers start sooner than six.
seats: 3
rounds: 1
allow_actions: [Remove]
login:
  url: /login
  accounts:
    - {username: ann, password_env: SHOP_PASSWORD}
    - {username: bob, password_env: SHOP_SECOND_PASSWORD}
