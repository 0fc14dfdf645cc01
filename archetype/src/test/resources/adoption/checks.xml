<dependency>
  <groupId>dev.udfkit</groupId>
  <artifactId>udfkit-processor</artifactId>
  <version>0.2.0</version>
  <scope>provided</scope>
</dependency>
