<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dvdw</groupId>
    <artifactId>dvdw</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>data-quality</artifactId>
  <description>Data quality checks, their results, and the resolution of error log entries.</description>

  <dependencies>
    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-schema</artifactId>
      <version>${project.version}</version>
    </dependency>

    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-server</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dvdw</groupId>
      <artifactId>warehouse-schema</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
