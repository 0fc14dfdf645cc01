<dependency>
  <groupId>dev.udfkit</groupId>
  <artifactId>udfkit-testkit</artifactId>
  <version>0.2.0</version>
  <scope>test</scope>
</dependency>
