# Copy into your .gitlab-ci.yml, after the job that deploys both builds. Set the variables SWARM_SOURCE (where pip finds
# swarm: a git URL or a wheel), BASE_URL, HEAD_URL and the secrets that swarm.yaml names. With SWARM_NOTE_TOKEN, a token
# that has the `api` scope, the result is also left as a note on the merge request.
swarm-compare:
  image: python:3.11-bookworm
  timeout: 20m
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - pip install --quiet "$SWARM_SOURCE"
    - swarm doctor --install
  script:
    - swarm compare "$BASE_URL" "$HEAD_URL" --out swarm-compare --build "$CI_COMMIT_SHA" --max-seconds 480 --fail-on major --no-issues
  after_script:
    - |
      if [ -n "$SWARM_NOTE_TOKEN" ] && [ -f swarm-compare/comment.md ]; then
        curl --fail --silent --show-error --output /dev/null --header "PRIVATE-TOKEN: $SWARM_NOTE_TOKEN" \
          --data-urlencode body@swarm-compare/comment.md \
          "$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
      fi
  artifacts:
    when: always
    expose_as: swarm compare
    paths: [swarm-compare/]
    reports: {junit: swarm-compare/junit.xml}
