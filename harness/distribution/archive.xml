<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <!-- For Bundler, which adds a Java. -->
    <format>dir</format>
  </formats>
  <files>
    <file>
      <source>../../ranksum</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../core/target/ranksum.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>target/completion</source>
      <outputDirectory>share/bash-completion/completions</outputDirectory>
      <destName>ranksum</destName>
      <fileMode>0644</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>../..</directory>
      <outputDirectory>share/doc/ranksum</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
