name: swarm compare
description: Says what a pull request broke or altered, by comparing two running builds of a web app.
inputs:
  base-url: {description: The build before the change., required: true}
  head-url: {description: "The build with the change, on the same data.", required: true}
  config: {description: "The settings file. Default: swarm.yaml, if there is one.", default: ""}
  fail-on: {description: The least severity that fails the step., default: major}
  max-seconds: {description: Bound on the comparison., default: "480"}
  focus: {description: "Routes or collections to put first, separated by commas.", default: ""}
  out: {description: The run folder., default: swarm-compare}
  comment: {description: "Whether to comment on the pull request. It needs `pull-requests: write`.", default: "true"}
  token: {description: For the comment., default: "${{ github.token }}"}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with: {python-version: "3.11", update-environment: false}
    - name: Install swarm
      shell: bash
      env: {PYTHON: "${{ steps.python.outputs.python-path }}"}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/swarm"
        "$RUNNER_TEMP/swarm/bin/pip" install --quiet --constraint "$GITHUB_ACTION_PATH/constraints.txt" "$GITHUB_ACTION_PATH"
        "$RUNNER_TEMP/swarm/bin/swarm" doctor --install
    - name: Compare
      shell: bash
      # Inputs go through variables, so that none is read as shell. swarm takes an empty variable for an unset one.
      env:
        BASE_URL: ${{ inputs.base-url }}
        HEAD_URL: ${{ inputs.head-url }}
        SWARM_CONFIG: ${{ inputs.config }}
        SWARM_FAIL_ON: ${{ inputs.fail-on }}
        SWARM_MAX_SECONDS: ${{ inputs.max-seconds }}
        SWARM_FOCUS: ${{ inputs.focus }}
        SWARM_OUT: ${{ inputs.out }}
        SWARM_BUILD: ${{ github.event.pull_request.head.sha || github.sha }}
      run: '"$RUNNER_TEMP/swarm/bin/swarm" compare --no-issues -- "$BASE_URL" "$HEAD_URL"'
    - name: Comment
      if: ${{ !cancelled() }}
      shell: bash
      env:
        FILE: ${{ inputs.out }}/comment.md
        NUMBER: ${{ inputs.comment == 'true' && github.event.pull_request.number || '' }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
      run: |
        [ -f "$FILE" ] || exit 0
        cat "$FILE" >> "$GITHUB_STEP_SUMMARY"
        [ -n "$NUMBER" ] || exit 0
        issues="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues"
        # The last line names the app, so each push rewrites that app's comment.
        export MARKER="$(tail -n 1 "$FILE")"
        ours='.[] | select(.user.type == "Bot" and (.body | contains(env.MARKER))) | .id'
        earlier="$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours" | tail -n 1)" || true
        if [ -n "$earlier" ]; then method=PATCH place="comments/$earlier"; else method=POST place="$NUMBER/comments"; fi
        gh api --silent --method "$method" "$issues/$place" --field "body=@$FILE" ||
          echo "::warning::No comment was left. The token needs pull-requests: write, which a fork's does not get."
    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with: {name: "${{ inputs.out }}", path: "${{ inputs.out }}", if-no-files-found: ignore}
