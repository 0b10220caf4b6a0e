## Settings for swarm. A flag wins over a SWARM_* variable, which wins over this file.
## Remove the "# " in front of a line to use it. `swarm schema` prints a JSON Schema of this file for your editor.

## The app's name in reports. Default: its host and port.
# name: shop

## A target that matches one of these regular expressions is refused. Add your production hosts.
prod_url_patterns:
  - '^https://www\.'

## Most requests a second to any one host, from all personas together.
# rps_cap: 10
# rounds: 3
## A bound on the whole run. Without it, each persona has 200 actions or 300 s a round.
# max_seconds: 600
## Exit with 3 on a verified finding this bad or worse: critical, major, important or suggestion.
# fail_on: major
## Checks that are off or have another severity, and findings that may stay.
# checks: {touch_target_min: 'off', no_console_errors: important}
# mutes:
#   - {rule: color-contrast, route: /admin/*, reason: the vendor's theme}
## Built-in personas and files of your own.
# persona: [all]

## Send nothing but reads and the login.
# read_only: true
## The only paths that get writes, on a host with several apps.
# scope: [/wiki, /api/wiki]
## Paths that are never requested.
# exclude_paths: ['^/billing']
## Controls that are never used, by their label.
# deny_actions: ['Send invoice']
## Controls that look destructive but may be used.
# allow_actions: ['Remove from cart']
## A value that a field needs, or the button that sends a form.
# hints: [{page: /payments, fields: {Currency: EUR}, button: Book it}]
## Other hosts that belong to the app, such as its API or its single sign-on.
# allowed_hosts: [api.example.test]
## Accept a self-signed certificate from the target.
# insecure_tls: true

## A command that puts the app's data back. It is run for findings that cannot be replayed otherwise.
# reset: ./reseed.sh

## Logging in. Secrets come from environment variables.
# login:
#   url: /login
#   accounts:
#     - {username: ann, password_env: ANN_PASSWORD}
## An account may also have totp_env: ANN_TOTP_KEY, and fields: {Company: north}.
## With a second account, personas check that it cannot read the first one's records.
##     - {username: bob, password_env: BOB_PASSWORD}
## Or, under login, any of these:
##   storage_state: .auth/state.json
##   basic: {username: ann, password_env: ANN_PASSWORD}
##   headers: {Authorization: {env: APP_AUTHORIZATION}}
##   cookies: {session: {env: APP_SESSION}}

## Filing verified findings that are major or worse: github, gitlab or gitea.
# issues: {tracker: github, repo: acme/shop, token_env: TRACKER_TOKEN}
