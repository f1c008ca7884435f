# yaml-language-server: $schema=docs/schema/ranksum.schema.json
defaults:
  containerfile: scenarios/Containerfile # used with --runtime container
  timeout: 2m
