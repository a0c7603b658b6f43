<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pulumiproxmox</groupId>
    <artifactId>pulumi-proxmox</artifactId>
    <version>${revision}</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>proxmox-junit-example</artifactId>
  <description>Lets Error Prone reach examples/junit. JUnitExampleTest runs its tests, and the one here, outside this build.</description>

  <properties>
    <skipTests>true</skipTests>
    <example>${project.basedir}/../../examples/junit</example>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pulumiproxmox</groupId>
      <artifactId>proxmox</artifactId>
      <version>${revision}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pulumiproxmox</groupId>
      <artifactId>proxmox-simulator</artifactId>
      <version>${revision}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${example}/src/main/java</root>
                <root>${example}/src/test/java</root>
                <root>${project.basedir}/src/test/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
