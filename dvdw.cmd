@echo off
rem Runs dvdw from this checkout, first building it if a source file has changed.
setlocal
set "root=%~dp0"
set "build_directory=%root%warehouse-cli\target\quick"

if not exist "%build_directory%\built" goto build
powershell -NoProfile -Command "Set-Location -LiteralPath $env:root; $build_time = (Get-Item -LiteralPath \"$env:build_directory\built\").LastWriteTime; $sources = @(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main, *\src\dist, *\src\codegen | Get-ChildItem -Recurse); if ($sources | Where-Object LastWriteTime -gt $build_time) { exit 1 }"
if not errorlevel 1 goto run

:build
echo Building dvdw. The first time takes a minute or two. 1>&2
if not exist "%build_directory%" mkdir "%build_directory%"
pushd "%root%"
call mvnw.cmd -B -q -Dquick -Dmaven.test.skip package >"%build_directory%\build.log" 2>&1
set "exit_code=%errorlevel%"
popd
if not "%exit_code%"=="0" (
    type "%build_directory%\build.log" 1>&2
    echo The build failed. It needs a JDK 25 or newer. 1>&2
    exit /b 1
)
echo.>"%build_directory%\built"

:run
"%build_directory%\dvdw\bin\dvdw.cmd" %*
