<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pulumiproxmox</groupId>
    <artifactId>pulumi-proxmox</artifactId>
    <version>${revision}</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>proxmox-e2e</artifactId>

  <properties>
    <!-- Only the optimising compiler uses the CPU's AES and SHA instructions, and every seed upload needs them. -->
    <test.jit>-XX:TieredStopAtLevel=4</test.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pulumiproxmox</groupId>
      <artifactId>pulumi-resource-proxmox</artifactId>
      <version>${revision}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pulumiproxmox</groupId>
      <artifactId>proxmox-simulator</artifactId>
      <version>${revision}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-inprocess</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
