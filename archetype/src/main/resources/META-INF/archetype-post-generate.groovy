// Names the module's class, or refuses values that would give a project that cannot be built. Maven has no
// earlier hook that runs in batch mode, so the files are already written and have to be taken back.
import javax.lang.model.SourceVersion

String flink = request.properties.flinkVersion
String release = request.properties.javaVersion

File project = new File(request.outputDirectory, request.artifactId)

String refusal
if (!(flink ==~ /(1\.20|2\.2|2\.3)\.\d+/)) {
    refusal = "Flink $flink is not supported. Set -DflinkVersion to a release of 1.20, 2.2 or 2.3, such as 2.3.0."
} else if (!(release ==~ /\d\d/) || release.toInteger() < 11) {
    refusal = "Java $release is not supported. Set -DjavaVersion to your cluster's Java: 11 or later."
} else if (!SourceVersion.isName(request.package)) {
    refusal = "$request.package is not a Java package name. Set -Dpackage to one, such as com.example.functions."
} else {
    // Flink loads one module for each class name, and two projects may be given the same package.
    String words = request.artifactId.split(/[^A-Za-z0-9]+/)*.capitalize().join()
    String module = words.replaceFirst(/^(?=\d)/, '_') + 'Module'
    File source = new File(project, "src/main/java/${request.package.replace('.', '/')}/FunctionsModule.java")
    File service = new File(project, 'src/main/resources/META-INF/services/org.apache.flink.table.factories.Factory')
    [source, service].each { it.setText(it.getText('UTF-8').replace('FunctionsModule', module), 'UTF-8') }
    java.nio.file.Files.move(source.toPath(), source.toPath().resolveSibling(module + '.java'))
    return
}

// The pom is written first and never overwritten, so whatever is older belongs to the user.
long generated = new File(project, 'pom.xml').lastModified()
project.traverse(postDir: { it.delete() }, postRoot: true) { File file ->
    if (file.isFile() && file.lastModified() >= generated) {
        file.delete()
    }
}
throw new IllegalArgumentException(refusal)
