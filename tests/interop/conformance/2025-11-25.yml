# The checks that may fail for 2025-11-25, as scenario:check. Any other failure fails the run,
# and so does one of these passing.
server:
  # They call tools that only the suite's own reference server has.
  - elicitation-sep1034-defaults:elicitation-sep1034-general
  - elicitation-sep1330-enums:elicitation-sep1330-general
  - json-schema-2020-12:json-schema-2020-12-tool-found
  - tools-call-audio:tools-call-audio
  - tools-call-elicitation:tools-call-elicitation
  - tools-call-embedded-resource:tools-call-embedded-resource
  - tools-call-error:tools-call-error
  - tools-call-image:tools-call-image
  - tools-call-mixed-content:tools-call-mixed-content
  - tools-call-sampling:tools-call-sampling
  - tools-call-simple-text:tools-call-simple-text
  - tools-call-with-progress:tools-call-with-progress

  # They ask for the reference server's prompts, resources and log messages. Areaway has none.
  - prompts-get-embedded-resource:prompts-get-embedded-resource
  - prompts-get-simple:prompts-get-simple
  - prompts-get-with-args:prompts-get-with-args
  - prompts-get-with-image:prompts-get-with-image
  - resources-read-binary:resources-read-binary
  - resources-read-text:resources-read-text
  - resources-subscribe:resources-subscribe
  - resources-templates-read:resources-templates-read
  - resources-unsubscribe:resources-unsubscribe
  - tools-call-with-logging:tools-call-with-logging

  # They warn that there is no session id. Areaway is stateless and opens no streams.
  - server-sse-multiple-streams:server-sse-multiple-streams-session
  - server-sse-polling:server-sse-polling-session
