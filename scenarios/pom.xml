<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ranksum</groupId>
    <artifactId>ranksum-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>ranksum-scenarios</artifactId>
  <packaging>pom</packaging>
  <name>Ranksum scenarios</name>
  <description>Runs the shipped scenarios against the shipped baselines</description>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.ranksum</groupId>
        <artifactId>ranksum-maven-plugin</artifactId>
        <version>${project.version}</version>
        <configuration>
          <root>${project.basedir}/..</root>
        </configuration>
        <executions>
          <execution>
            <!-- With the phase spelled out, `mvn compile` need not resolve a plugin that is not built yet. -->
            <phase>verify</phase>
            <goals>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
