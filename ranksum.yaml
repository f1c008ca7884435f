# yaml-language-server: $schema=docs/schema/ranksum.schema.json
defaults:
  containerfile: scenarios/Containerfile # used with --runtime container
  timeout: 2m
optional_tags: [real] # codes from Debian; they run with --tag real
