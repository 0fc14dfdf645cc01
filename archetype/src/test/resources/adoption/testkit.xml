<dependency>
  <groupId>dev.udfkit</groupId>
  <artifactId>udfkit-testkit</artifactId>
  <version>0.1.0</version>
  <scope>test</scope>
</dependency>
