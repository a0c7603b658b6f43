@echo off
rem Starts the plugin in the Java runtime beside it, or else from its jars on the user's Java.
setlocal
rem These are meant for the user's own programs, and can stop the plugin's start.
set "JAVA_TOOL_OPTIONS="
set "JDK_JAVA_OPTIONS="
set "_JAVA_OPTIONS="
set "JAVA=java"
set PLUGIN=-jar "%~dp0lib\pulumi-resource-proxmox.jar"
if exist "%JAVA_HOME%\bin\java.exe" set "JAVA=%JAVA_HOME%\bin\java.exe"
if exist "%~dp0runtime\bin\java.exe" set "JAVA=%~dp0runtime\bin\java.exe"
if exist "%~dp0runtime\bin\java.exe" set PLUGIN="@%~dp0runtime\jvm.options" -m proxmox/dev.pulumiproxmox.Main
"%JAVA%" "@%~dp0jvm.options" %PULUMI_PROXMOX_JAVA_OPTS% "-Dplugin.schema=%~dp0schema.json" %PLUGIN% %*
