<dependency>
  <groupId>dev.udfkit</groupId>
  <artifactId>udfkit-processor</artifactId>
  <version>0.3.0</version>
  <scope>provided</scope>
</dependency>
