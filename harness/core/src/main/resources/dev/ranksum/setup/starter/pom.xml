<?xml version="1.0" encoding="UTF-8"?>
<!-- `mvn verify` runs the scenarios. `mvn ranksum:approve -Dranksum.reason=...` approves their results. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId>
  <artifactId>regression-tests</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <build>
    <plugins>
      <plugin>
        <groupId>dev.ranksum</groupId>
        <artifactId>ranksum-maven-plugin</artifactId>
        <version>@VERSION@</version>
        <executions>
          <execution>
            <goals>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
