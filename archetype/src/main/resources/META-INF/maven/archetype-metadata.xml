<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor name="udfkit"
    xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0">
  <requiredProperties>
    <requiredProperty key="groupId"/>
    <requiredProperty key="artifactId"/>
    <!-- Jars in one Flink session must not share a class name, so each project has its own package. -->
    <requiredProperty key="package">
      <defaultValue>${groupId.replace('-', '_')}.${artifactId.toLowerCase().replaceAll('\W', '_').replaceAll('^(?=\d)', '_')}</defaultValue>
    </requiredProperty>
    <requiredProperty key="flinkVersion">
      <defaultValue>2.3.0</defaultValue>
    </requiredProperty>
    <requiredProperty key="javaVersion">
      <defaultValue>11</defaultValue>
    </requiredProperty>
  </requiredProperties>

  <fileSets>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/main/java</directory>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8">
      <directory>src/test/java</directory>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory>src/main/resources</directory>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory/>
      <includes>
        <include>README.md</include>
        <include>.gitignore</include>
      </includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
