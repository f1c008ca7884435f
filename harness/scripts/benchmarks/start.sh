# shellcheck shell=bash
# What the launcher's archive of loaded classes, and its options for Java, save on a short command.

race "java -jar '${home:?}/harness/core/target/ranksum.jar' -C '$home' list 2>&1" "ranksum -C '$home' list 2>&1"
ratio "\`ranksum list\` on the shipped scenarios, against \`java -jar\`" 1 0 0.5
