<dependency>
  <groupId>dev.udfkit</groupId>
  <artifactId>udfkit-processor</artifactId>
  <version>0.1.0</version>
  <scope>provided</scope>
</dependency>
