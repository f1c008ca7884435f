<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ranksum</groupId>
    <artifactId>ranksum-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>ranksum-distribution</artifactId>
  <name>Ranksum distribution</name>
  <description>The launcher, the jar, the completions and the manual in an archive; with a Java of its own in another, and in a wheel</description>

  <properties>
    <!-- The JDK that the archive's Java is cut from. Default: the one that runs Maven. -->
    <runtime.jdk/>
    <!-- The oldest glibc that the archive must run on, or else the build fails. -->
    <runtime.glibc/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ranksum</groupId>
      <artifactId>ranksum-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>ranksum-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
        </configuration>
        <executions>
          <execution>
            <id>completion</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>-jar ../core/target/ranksum.jar completion</commandlineArgs>
              <outputFile>${project.build.directory}/completion</outputFile>
            </configuration>
          </execution>
          <!-- It takes the folder that the assembly has written, so this plugin must come after that one. -->
          <execution>
            <id>bundle</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <workingDirectory>${session.executionRootDirectory}</workingDirectory>
              <arguments>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.ranksum.distribution.Bundler</argument>
                <argument>${project.build.directory}</argument>
                <argument>${project.version}</argument>
                <argument>${runtime.jdk}</argument>
                <argument>${runtime.glibc}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
