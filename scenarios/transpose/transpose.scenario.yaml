# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: An uneven all-to-all-v, replayed on a slow and a fast network
tags: [simulated]
matrix: {network: [10Gbps, 100Gbps]}
replay: transpose.txt
platform: {speed: 10Gf, bandwidth: "{{ network }}", latency: 2us}
