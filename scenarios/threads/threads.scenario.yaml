# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: A segmented prime sieve on several threads; it needs only a JDK
tags: [quick]
matrix: {threads: [1, 2]}
inputs: [Sieve.java]
requires: [javac, java]
build: javac Sieve.java
command: java -cp . Sieve 20000000 {{ threads }}
repetitions: {min: 5, max: 15}
collect:
  - {format: json, region: sieve, values: [primes], kind: result}
  - {format: json, region: sieve, values: [crossings], kind: exact}
  - {format: json, region: sieve, values: [time]}
