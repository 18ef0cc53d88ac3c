# Add to .gitlab-ci.yml. Set the variables AKIN_URL and AKIN_REF to a git address of akin and the
# tag or branch to build. Commit a baseline first:
#
#   akin clones . --baseline .akin-baseline.jsonl --update-baseline
akin:
  image: debian:bookworm
  before_script:
    - apt-get update -qq && apt-get install -y -qq git make
    - git clone --depth 1 --branch "$AKIN_REF" "$AKIN_URL" /tmp/akin
    - make -C /tmp/akin setup all
  script:
    - >-
      /tmp/akin/build/akin clones . --baseline .akin-baseline.jsonl --fail-on new
      -o gl-code-quality-report.json --report akin.html
  artifacts:
    when: always
    paths: [akin.html]
    reports:
      codequality: gl-code-quality-report.json
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
