<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.acme</groupId>
    <artifactId>warehouse</artifactId>
    <version>1.0</version>
  </parent>
  <artifactId>text</artifactId>
</project>
