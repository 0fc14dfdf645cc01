package com.acme.shop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** Reaches a server on this machine, at the port that a job parameter names. */
public class StockLevel extends ScalarFunction {
    @Override
    public void open(FunctionContext context) throws IOException {
        int port = Integer.parseInt(context.getJobParameter("port", "none"));
        new Socket(InetAddress.getLoopbackAddress(), port).close();
    }

    public Integer eval(String product) {
        return product == null ? null : product.length();
    }
}
