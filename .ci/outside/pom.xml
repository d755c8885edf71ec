<?xml version="1.0" encoding="UTF-8"?>
<!-- A project that knows dvdw only as installed artifacts. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>outside</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-jobs</artifactId>
      <version>0.1.0</version>
    </dependency>
    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-server</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>
</project>
