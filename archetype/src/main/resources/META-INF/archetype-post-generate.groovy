// Refuses values that would give a project that cannot be built. Maven has no earlier hook that runs
// in batch mode, so the files are already written and have to be taken back.
import javax.lang.model.SourceVersion

String flink = request.properties.flinkVersion
String release = request.properties.javaVersion

String refusal
if (!(flink ==~ /(1\.20|2\.2|2\.3)\.\d+/)) {
    refusal = "Flink $flink is not supported. Set -DflinkVersion to a release of 1.20, 2.2 or 2.3, such as 2.3.0."
} else if (!(release ==~ /\d\d/) || release.toInteger() < 11) {
    refusal = "Java $release is not supported. Set -DjavaVersion to your cluster's Java: 11 or later."
} else if (!SourceVersion.isName(request.package)) {
    refusal = "$request.package is not a Java package name. Set -Dpackage to one, such as com.example.functions."
} else {
    return
}

// The pom is written first and never overwritten, so whatever is older belongs to the user.
File project = new File(request.outputDirectory, request.artifactId)
long generated = new File(project, 'pom.xml').lastModified()
project.traverse(postDir: { it.delete() }, postRoot: true) { File file ->
    if (file.isFile() && file.lastModified() >= generated) {
        file.delete()
    }
}
throw new IllegalArgumentException(refusal)
